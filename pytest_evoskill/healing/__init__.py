"""The loop that every driver shares: observe, reuse, reflect, revise, verify."""
