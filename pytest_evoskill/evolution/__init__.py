"""Keep the library good and small: replay skills, evolve them, retrain the ranker, prune and merge."""
