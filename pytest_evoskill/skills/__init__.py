"""What is stored: skills, recordings and cases, and how a skill is found and earns its status."""
