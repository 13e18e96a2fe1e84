version: "2"
run:
  tests: true
  timeout: 20m
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - unconvert
    - wastedassign
  settings:
    errcheck:
      # Writes to memory cannot fail, and a closed terminal has nobody left to tell.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
