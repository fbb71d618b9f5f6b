from crib_peg.cli.main import run

if __name__ == "__main__":
    run()
