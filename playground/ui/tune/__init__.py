"""The Tune mode: the user says what they want, and gets settings."""
