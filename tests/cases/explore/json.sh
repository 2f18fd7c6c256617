irfmt --json "$AREA/module.inc"
