# A later -f overrides an earlier one, as with every option that takes one value.
. "$AREA/common.bash"
irdiff -f power --wrt=0 control.sil >alone.sil
irdiff -f absent -f power --wrt=0 control.sil 2>warning | cmp alone.sil -
grep -q 'only the last -f counts' warning
