"""Kernels: compiling one for a target, calling its code, and vector arithmetic."""
