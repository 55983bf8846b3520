"""Quayside, the order desk of a coffee wholesaler."""
