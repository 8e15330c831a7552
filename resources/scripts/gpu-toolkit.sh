# Prints the signs of NVIDIA's container toolkit.
#
# Usage: gpu-toolkit.sh [CDI_FOLDER...]

for folder; do
    grep -qsE 'kind"?: *"?nvidia\.com/gpu' "$folder"/*.yaml "$folder"/*.json && echo cdi
done
{ [ -e /etc/nv_tegra_release ] || grep -qsE '^ *mode *= *"(csv|cdi)"' /etc/nvidia-container-runtime/config.toml; } &&
    echo runtime-only
IFS=:
for folder in $PATH /usr/bin /usr/local/bin /usr/sbin /usr/local/sbin; do
    [ -x "$folder/nvidia-container-runtime-hook" ] && echo hook
done
exit 0
