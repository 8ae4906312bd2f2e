"""The native module and the command. They stand apart from `dreadfish`, so that the command starts without numpy."""
