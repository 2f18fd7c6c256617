irfmt --list "$AREA/module.inc"
irfmt --list -f other "$AREA/module.inc"
