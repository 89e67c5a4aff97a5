from tablehand.cli import main

raise SystemExit(main())
