from ebb.cli.main import main

main(prog_name="ebb")
