"""Snapshots of a page, its elements, locators and redaction."""
