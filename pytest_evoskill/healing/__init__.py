"""The loop that every driver shares. Proposers suggest, the gate admits, the executor acts, a journal keeps it."""
