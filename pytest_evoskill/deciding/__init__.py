"""The gate: whether a proposed repair may be carried out. It uses no browser, clock or disk."""
