"""The `crib-peg` command. Nothing outside this folder prints."""
