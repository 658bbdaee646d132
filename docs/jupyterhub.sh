#!/usr/bin/env bash
# Installs JupyterHub with Aula, makes the accounts and starts it, for this computer only. See school.md.
# Run it again to start the hub, or after adding names: it keeps every account, password and notebook.
set -euo pipefail

PREFIX=${AULA_PREFIX:-/opt/aula}
WORK=${AULA_WORK:-/srv/aula}
PORT=${AULA_PORT:-8000}
CLONE=$(realpath "$(dirname "$0")/..")

refuse() {
    echo "$1" >&2
    exit 2
}

[[ $# == 2 && -f $2 ]] || refuse "Usage: $0 TEACHER STUDENTS.txt (one account name a line)"
[[ $EUID == 0 ]] || refuse "Run this as root."
teacher=$1
mapfile -t students < <(sed 's/^\xef\xbb\xbf//; s/^[[:space:]]*//; s/[[:space:]]*$//; /^$/d' "$2")

repeated=$(printf '%s\n' "$teacher" "${students[@]}" | sort | uniq -d)
[[ -z $repeated ]] || refuse "Each person needs a name of their own: $repeated"
for name in "$teacher" "${students[@]}"; do
    LC_ALL=C grep -qxE '[a-z][a-z0-9._-]{0,31}' <<<"$name" ||
        refuse "\"$name\" is no account name: use a-z, digits, dots and hyphens, with no spaces or accents."
    [[ $name == "$teacher" ]] && group=aula-teachers || group=aula-students
    if groups=$(id -nG "$name" 2>/dev/null) && [[ " $groups " != *" $group "* ]]; then
        refuse "The account \"$name\" exists, and is not in $group. Choose another name."
    fi
done

umask 022
if [[ ! -x $PREFIX/bin/configurable-http-proxy ]]; then
    /usr/bin/python3 -m venv "$PREFIX" # a Python that students can read, so none under /root
    (cd "$CLONE" && "$PREFIX/bin/pip" wheel -q -r requirements.txt -w "$PREFIX/wheels")
    "$PREFIX/bin/pip" install -q --no-index --find-links "$PREFIX/wheels" aula
    "$PREFIX/bin/pip" install -q 'jupyterhub>=5,<7'
    npm install -g --prefix "$PREFIX" configurable-http-proxy
fi

install -d -m 700 "$PREFIX/hub"
cat >"$PREFIX/hub/jupyterhub_config.py" <<END
c.JupyterHub.bind_url = "http://127.0.0.1:$PORT"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:$((PORT + 1))"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:$((PORT + 2))"
c.JupyterHub.authenticator_class = "pam"  # the system account's password
c.PAMAuthenticator.allowed_groups = {"aula-students", "aula-teachers"}
c.Spawner.notebook_dir = "~/aula"
c.Spawner.http_timeout = 300  # a whole class logs in at once
# Any account could listen to a kernel on a port. This puts it on a socket in its owner's home.
c.Spawner.args = ["--KernelManager.transport=ipc"]
END

add_account() {
    id "$1" &>/dev/null && return
    local password
    password=$("$PREFIX/bin/python" -c 'import secrets; print(secrets.token_hex(5))')
    useradd --create-home --key HOME_MODE=0700 --shell /bin/bash --groups "$2" "$1"
    echo "$1:$password" | tee -a "$PREFIX/hub/passwords.txt" | chpasswd
}

groupadd -f aula-students
groupadd -f aula-teachers
install -d -m 755 "$WORK"
add_account "$teacher" aula-teachers
runuser -l "$teacher" -c "'$PREFIX/bin/aula' lab aula --no-launch >/dev/null"
for name in "${students[@]}"; do
    add_account "$name" aula-students
    # Whatever is saved here takes the folder's group, so the teachers can read it.
    install -d -m 2750 -o "$name" -g aula-teachers "$WORK/$name"
    runuser -l "$name" -c "ln -sfn '$WORK/$name' aula && '$PREFIX/bin/aula' lab aula --student --no-launch >/dev/null"
done

echo "Passwords: $PREFIX/hub/passwords.txt. The hub: http://127.0.0.1:$PORT. Ctrl+C stops it."
cd "$PREFIX/hub"
PATH=$PREFIX/bin:$PATH exec jupyterhub
