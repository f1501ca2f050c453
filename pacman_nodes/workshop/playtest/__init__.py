"""Having a bot play a level many times, without a window."""
