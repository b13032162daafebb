#compdef talaria
# Completion for talaria in zsh. Where Talaria offers nothing, file names are completed.
_talaria() {
  local line="${words[1,CURRENT-1]} $PREFIX" program=${(Q)words[1]}
  local -a found=(${(f)"$(${program/#\~/$HOME} completion "--line=$line" 2>/dev/null)"})
  compadd -a found || _files
}
if [[ $funcstack[1] == _talaria ]]; then
  _talaria
else
  compdef _talaria talaria
fi
