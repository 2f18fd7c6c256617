# The help, the man page and the version all come from the spec.
probe --help
probe --help=man | grep -v "^.TH"
probe --version | grep -Eq "^probe \(libir\) [0-9.]+$"
