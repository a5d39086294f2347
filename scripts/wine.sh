# shellcheck shell=bash
# Shared by the scripts that use Windows' Python under Wine. A window needs Wine 10; the tests run
# on Wine 8. All is kept in build/wine, or in the folder that FORETYPE_WINE names.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=${FORETYPE_WINE:-$root/build/wine}
python=$work/python
prefix=$work/prefix

need() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || { echo "Install $program first." >&2 && exit 1; }
    done
}

# Runs a program with Wine's variables and no others, as those of Linux mislead Windows' libraries.
# Microsoft's own C libraries, which come with this Python, are preferred to Wine's. Its debugger is
# off, since a crash that it catches ends with status 0.
in_wine() {
    local microsoft=ucrtbase,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1
    env -i PATH="$PATH" HOME="$work" LANG=C.UTF-8 DISPLAY="${DISPLAY:-}" \
        XAUTHORITY="${XAUTHORITY:-$HOME/.Xauthority}" \
        WINEPREFIX="$prefix" WINEDEBUG=-all \
        WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=;$microsoft=n,b" \
        "$@" </dev/null
}

# Runs Windows' Python on this checkout. It needs pipes for its output.
wine_python() {
    local folder sources="Z:$root"
    for folder in browser builder desktop ibus resources; do
        sources+=";Z:$root/$folder"
    done
    in_wine WINEPATH="Z:$python;Z:$python/Library/bin" PYTHONPATH="$sources" \
        wine "$python/python.exe" "$@" 2>&1 | cat
}

# Makes $prefix a new Windows 10, with one font.
create_prefix() {
    in_wine wine wineboot --init >/dev/null 2>&1
    in_wine wine winecfg -v win10 >/dev/null 2>&1
    cp "$(fc-match --format '%{file}' sans)" "$prefix/drive_c/windows/Fonts"
    cp "$python/ucrtbase.dll" "$prefix/drive_c/windows/system32"
}

# ensure_wine_environment [LIBRARY...]
ensure_wine_environment() {
    need wine ld fc-match micromamba uv
    if [ ! -e "$work/ready" ]; then
        micromamba create -qy -p "$python" --platform win-64 -c conda-forge python=3.11
        rm -rf "${python:?}/lib" # Wine cannot tell it from Lib
        # Libraries written in Rust call a function that Wine 8 has under another name.
        printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' \
            >"$work/random.def"
        if [[ $(wine --version) == wine-8* ]]; then
            ld -m i386pep --shared -e 0 -o "$python/bcryptprimitives.dll" "$work/random.def"
        fi
        create_prefix
        touch "$work/ready"
    fi
    # From 6.10, Qt needs Windows' ICU library, which Wine lacks.
    uv pip install --quiet --python-platform windows --python-version 3.11 \
        --target "$python/Lib/site-packages" --editable "${root}[test]" "PySide6-Essentials<6.10" "$@"
}
