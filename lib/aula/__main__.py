from aula.cli import main

raise SystemExit(main())
