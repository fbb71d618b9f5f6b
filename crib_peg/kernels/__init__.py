"""What every compiled kernel needs: the compiler with its cache, and vector arithmetic."""
