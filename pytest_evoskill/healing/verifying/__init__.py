"""After a step: did a healed action do what the original did, and is what should be absent really gone?"""
