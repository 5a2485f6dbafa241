from likeso.workers.process import main

main()
