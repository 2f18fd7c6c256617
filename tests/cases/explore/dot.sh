irfmt --dot -f pick "$AREA/module.inc"
