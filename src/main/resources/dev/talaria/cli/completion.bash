# shellcheck shell=bash
# Completion for talaria in bash. Where Talaria offers nothing, file names are completed.
_talaria() {
  local line=${COMP_LINE:0:COMP_POINT} word typed
  # Bash replaces only what follows a colon or an equals sign, so what precedes it is cut off.
  typed=${line##*[[:space:]]}
  typed=${typed%"$2"}
  COMPREPLY=()
  while IFS= read -r word; do
    printf -v word %q "${word#"$typed"}"
    COMPREPLY+=("$word")
  done < <("${1/#\~/$HOME}" completion "--line=$line" 2>/dev/null)
}
complete -o default -F _talaria talaria
