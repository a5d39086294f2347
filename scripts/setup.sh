# shellcheck shell=bash
# Shared by the scripts beside it: system packages, and a Python environment in .venv.
# It keeps to what macOS's bash 3.2 and Git Bash on Windows can run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
case "$OSTYPE" in
    msys* | cygwin*) bin=$root/.venv/Scripts ;;
    *) bin=$root/.venv/bin ;;
esac

# ensure_system_packages GROUP... [-- OPTIONAL_GROUP...]
# Installs what the groups of system-packages.txt lack, where that takes no password. Otherwise it
# names the command, and stops unless only the optional groups lack something.
ensure_system_packages() {
    [[ $OSTYPE == linux* ]] || return 0
    local groups="$*" packages
    packages=$(missing_packages "$groups")
    if [ -n "$packages" ] && ! install_packages "$packages"; then
        [ -z "$(missing_packages "${groups%--*}")" ] || exit 1
        echo "Foretype starts without them, but cannot read aloud." >&2
    fi
}

# ensure_environment EXTRA...
# Installs the project with those extras, unless .venv has them for this pyproject.toml already.
ensure_environment() {
    local stamp=$root/.venv/foretype-extras version extra extras="$*" stale=
    version=$(echo "$root" | cat - "$root/pyproject.toml" | cksum)
    for extra in "$@"; do
        grep -sqxF "$version $extra" "$stamp" || stale=yes
    done
    if [ -z "$stale" ] && "$bin/python" -c "" 2>/dev/null; then
        return 0
    fi
    "$bin/python" -m pip --version >/dev/null 2>&1 || create_environment
    echo "Installing Foretype's libraries into $root/.venv"
    (cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check \
        --editable ".[${extras// /,}]")
    "$bin/python" -m compileall -q "$root"/{foretype,browser,builder,desktop,ibus} # pip skips an editable project
    for extra in "$@"; do
        echo "$version $extra"
    done >"$stamp"
}

create_environment() {
    local python
    for python in python3 python python3.14 python3.13 python3.12 python3.11; do
        "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null || continue
        if ! "$python" -c "import ensurepip" 2>/dev/null; then # Debian packs it apart
            install_packages "$("$python" -c "import sys; print('python3.%d-venv' % sys.version_info[1])")" || exit 1
        fi
        "$python" -m venv --clear "$root/.venv"
        return
    done
    echo "Foretype needs Python 3.11 or later: https://www.python.org/downloads/" >&2
    exit 1
}

# Prints this system's names for the packages that the groups in $1 lack, on one line.
missing_packages() {
    local libraries manager group need apt dnf pacman
    libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
    manager=$(package_manager)
    while read -r group need apt dnf pacman; do
        [[ -n $group && " $1 " == *" $group "* ]] || continue
        case $need in
            lib*.so.*) [[ $libraries == *"$need "* ]] ;;
            /*) compgen -G "$need" >/dev/null ;;
            *) command -v "$need" >/dev/null ;;
        esac && continue
        case $manager in
            apt-get) echo "$apt" ;;
            dnf) echo "$dnf" ;;
            pacman) echo "$pacman" ;;
            *) echo "$need" ;;
        esac
    done <"$root/scripts/system-packages.txt" | sort -u | paste -s -d " " -
}

# Installs the packages in $1, as root or through a sudo that asks nothing; else says how, and fails.
install_packages() {
    local command
    case $(package_manager) in
        apt-get) command="apt-get install -y --no-install-recommends $1" ;;
        dnf) command="dnf install -y $1" ;;
        pacman) command="pacman -S --needed --noconfirm $1" ;;
        *)
            echo "Install the packages that provide: $1" >&2
            return 1
            ;;
    esac
    if as_root true 2>/dev/null; then
        echo "Installing system packages: $1"
        [[ $command != apt-get* ]] || as_root apt-get update -qq || true
        # shellcheck disable=SC2086 # the command is split into its words on purpose
        as_root env DEBIAN_FRONTEND=noninteractive $command </dev/null && return 0
    fi
    printf 'Some system packages are missing. Install them with:\n    sudo %s\n' "$command" >&2
    return 1
}

package_manager() {
    local manager
    for manager in apt-get dnf pacman; do
        if command -v $manager >/dev/null; then
            echo $manager
            return
        fi
    done
}

as_root() {
    if [ "$EUID" -eq 0 ]; then "$@"; else sudo -n "$@"; fi
}
