# Prints which launchers an image has. It reads the version of torch from a file, because
# importing it would take seconds.
#
# Usage: image-launchers.sh PYTHON SCRIPT

"$1" -c "import importlib.util as u, runpy
folder = u.find_spec('torch').submodule_search_locations[0]
print('traindock: torch', runpy.run_path(folder + '/version.py')['__version__'])"
command -v torchrun >/dev/null && echo 'traindock: torchrun'
command -v mpirun >/dev/null && echo "traindock: mpirun $(mpirun --version 2>&1 | head -n 1)"
grep -qse --local-rank "$2" && echo 'traindock: dash'
echo 'traindock: end'
