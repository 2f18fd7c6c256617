# -i keeps a file's owner, group and permissions. Only root can give a file away.
printf 'sil_stage   raw\n' >loose.sil
chown 1234:5678 loose.sil 2>/dev/null || chgrp "$(id -G | awk '{ print $NF }')" loose.sil
chmod 640 loose.sil
before=$(stat -c '%u %g %a' loose.sil)
irfmt -i loose.sil
irfmt --check loose.sil
test "$(stat -c '%u %g %a' loose.sil)" = "$before"
