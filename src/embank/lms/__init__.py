"""Round trips with a learning management system: handouts, downloads, grades and feedback."""
