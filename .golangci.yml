version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, modernize, nolintlint, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [color, center, canceled]
    depguard:
      # Imports run one way: main → cli → tui → engine ← algorithms.
      rules:
        engine:
          files: ["**/engine/**", "!$test"]
          deny:
            - {pkg: conclave/algorithms, desc: the engine knows no algorithm}
            - {pkg: conclave/tui, desc: the engine knows no terminal}
            - {pkg: conclave/themes, desc: the engine knows no terminal}
            - {pkg: conclave/cli, desc: the engine knows no command}
            - {pkg: charm.land, desc: the engine knows no terminal}
        algorithms:
          files: ["**/algorithms/**", "!$test"]
          list-mode: strict
          allow: [$gostd, conclave/engine$, conclave/algorithms]
        tui:
          files: ["**/tui/**", "**/themes/**", "!$test"]
          deny:
            - {pkg: conclave/algorithms, desc: the screen names no algorithm}
            - {pkg: conclave/cli, desc: the screen knows no command}
        cli:
          files: ["**/cli/**", "!$test"]
          deny:
            - {pkg: conclave/algorithms, desc: main hands the catalogue over}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
run:
  allow-parallel-runners: true
