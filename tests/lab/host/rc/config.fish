set --erase LC_ALL LC_CTYPE LC_MESSAGES LANGUAGE
set --global --export LANG zh_CN.UTF-8
printf '\033[1;32m欢迎使用 fish\033[0m\n'
printf '\033[1;31m警告：磁盘配额将满\033[0m\n' >&2
