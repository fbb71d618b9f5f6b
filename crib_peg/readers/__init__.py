"""From what users type, paste or save, to a list of deals and a list of problems."""
