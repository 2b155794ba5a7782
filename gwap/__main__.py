from gwap.cli import main

main()
