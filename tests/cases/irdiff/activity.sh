# --activity.
. "$AREA/common.bash"
irdiff -f recursion --wrt=0 --activity control.sil | sed 's/:[0-9]*:/:/'
irdiff -f constant --activity control.sil | sed 's/:[0-9]*:/:/'
