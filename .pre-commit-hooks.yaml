- id: likeso-check
  name: likeso check
  description: Check the examples and programs in .likeso files.
  entry: likeso check
  language: python
  files: \.likeso$
- id: likeso-fmt
  name: likeso fmt
  description: Format .likeso files.
  entry: likeso fmt
  language: python
  files: \.likeso$
