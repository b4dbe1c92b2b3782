"""The cut of one version: its furniture, blocks, passages and outline."""
