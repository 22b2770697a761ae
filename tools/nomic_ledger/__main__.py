from nomic_ledger.cli import main

main()
