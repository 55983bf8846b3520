"""Find a remembered element on a changed page, or say that it is gone."""
