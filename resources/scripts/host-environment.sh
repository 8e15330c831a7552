# Defines the functions with which a script takes on the environment that the user has chosen.

give_up() {
    echo "Traindock: $1" >&2
    exit 125
}

# Some module commands succeed whatever happens, so the list of loaded ones is asked too.
load_modules() {
    command -v module >/dev/null || give_up "there is no module command on $(uname -n)."
    for td_module; do
        module load "$td_module" >&2
        case :${LOADEDMODULES-}: in
        *":$td_module:"* | *":$td_module"[/.]*) ;;
        *) give_up "the module $td_module cannot be loaded." ;;
        esac
    done
}

# Rented boxes often set conda up only for interactive shells.
find_conda() {
    for td_conda in "${CONDA_EXE-}" "$(command -v conda)" "$HOME"/miniconda3/bin/conda "$HOME"/anaconda3/bin/conda \
        "$HOME"/miniforge3/bin/conda /opt/conda/bin/conda; do
        case $td_conda in /*) [ -x "$td_conda" ] && return ;; esac
    done
    return 1
}

# enter_environment NAME_OR_FOLDER
enter_environment() {
    if [ -z "$1" ]; then
        command -v python >/dev/null || ! find_conda || PATH=${td_conda%/*}:$PATH
    elif [ -f "$1/pyvenv.cfg" ]; then
        export VIRTUAL_ENV="$1" PATH="$1/bin:$PATH"
    elif find_conda; then
        td_activation=$("$td_conda" shell.posix activate "$1") || give_up "conda has no environment $1."
        eval "$td_activation"
    elif [ -x "$1/bin/python" ]; then
        PATH=$1/bin:$PATH
    else
        give_up "$1 is no virtual environment, and conda is not installed."
    fi
}
