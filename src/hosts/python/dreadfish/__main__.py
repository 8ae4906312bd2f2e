"""`python -m dreadfish` is the `dreadfish` command."""

from _dreadfish.__main__ import main

main()
