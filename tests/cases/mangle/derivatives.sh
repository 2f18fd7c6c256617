# Each name of automatic differentiation, and what irdemangle makes of it.
name() { irmangle "$@" | xargs irdemangle; }
name --kind=jvp --wrt=0,2 '$s1m1fyS2d_S2dtF'
name --kind=vjp --wrt=1 '$s1m1SV1fyS2dF'
name --kind=pullback --wrt=0 '$s1m1SV1xSdvM'
name --kind=differential --wrt=SU --results=US '$s1m1fyS2dz_SdtF'
name --kind=vjp --wrt=S --results=S sin
name --kind=vjp --wrt=1 --parameter-count=2 pow
name --kind=jvp --wrt=S --results=S '$s1m1fyS2dFTJrSpSr'
name --kind=vjp --wrt=0 --signature=1m1PRzl '$s1m1fyxxlF'
name --kind=vjp --wrt=0 --vtable-thunk '$s1m1CC1fyS2dF'
name --witness --wrt=0 --signature=SQRzl '$s1m1fyxxlF'
name --witness=linear --wrt=0 '$s1m1fyS2dF'
name --kind=pullback --wrt=SS --results=S --subset=1 --type=S3dIegydd_
name --kind=vjp --wrt=0,1 --subset=0 --type=S2dIegyd_ '$s1m1fyS2d_SdtF'
name --kind=pullback --type='@callee_guaranteed () -> (@unowned Double, @owned 1m1SV)' \
    --reorder-to='@callee_guaranteed () -> (@owned 1m1SV, @unowned Swift.Double)'
irmangle --type='@escaping @convention(thin) @convention(method) @yield_once (@inout 1m1SV) ->
    (@owned @escaping @callee_guaranteed @yield_once () -> (@yields @inout Double), @yields @inout Double)' |
    xargs irdemangle --type
