"""What the stages take and give. Offsets count code points of a body, end exclusive."""
