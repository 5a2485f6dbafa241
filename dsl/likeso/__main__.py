"""`python -m likeso`"""

from likeso.cli import main

if __name__ == "__main__":
    main()
