"""What the pages share: state and links, controls, and the board."""
