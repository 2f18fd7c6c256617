# Every form of control flow, in both modes.
. "$AREA/common.bash"
gradient control.sil branches 3,2 -1,2 2,3
gradient control.sil loops 1,2 3,4
gradient control.sil swapping 2,3
gradient control.sil recursion 2,3
gradient control.sil optionals 2,3
gradient control.sil catching 2,3 4,3
