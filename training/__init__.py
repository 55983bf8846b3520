"""Make the training data of the shipped ranker, and fit it."""
