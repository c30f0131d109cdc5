#compdef fuda
# Completion of fuda's commands for zsh. In ~/.zshrc, after compinit: eval "$(fuda completion zsh)"
_fuda() {
  local -a typed lines
  local found=1
  typed=("${(@Q)words[1,CURRENT-1]}")
  typed=("${(@)typed/#\~\//$HOME/}")
  lines=("${(@f)$("$typed[1]" __complete "${(@)typed[2,-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  [[ -n $lines[2] ]] && compset -p ${#lines[2]}
  (($#lines > 2)) && compadd -- "${(@)lines[3,-1]}" && found=0
  [[ $lines[1] == files ]] && _files && found=0
  return found
}

# As a file in fpath, this text is itself the function's first call.
if [[ $funcstack[1] == _fuda ]]; then
  _fuda "$@"
else
  compdef _fuda fuda
fi
