# Completion of fuda's commands for bash. In ~/.bashrc: eval "$(fuda completion bash)"
_fuda() {
  local words=() word i mode kept name rest=${COMP_LINE:0:COMP_POINT} blanks
  # Bash also breaks words at = and :, so join those that no blank parts, and drop their quotes.
  for ((i = 0; i <= COMP_CWORD; i++)); do
    blanks=${rest%%[![:space:]]*}
    rest=${rest#"$blanks"}
    word=${rest:0:${#COMP_WORDS[i]}}
    rest=${rest#"$word"}
    word=${word//[\"\'\\]/}
    if ((i == 0)) || [[ -n $blanks ]]; then
      words+=("$word")
    else
      words[${#words[@]} - 1]+=$word
    fi
  done
  # A reply replaces only $2, the part after the last break.
  word=${words[${#words[@]} - 1]}
  local lead=${word%"${2//[\"\'\\]/}"}
  for ((i = 0; i < ${#words[@]} - 1; i++)); do
    [[ ${words[i]} == \~/* ]] && words[i]=$HOME${words[i]#\~}
  done
  COMPREPLY=()
  {
    IFS= read -r mode
    IFS= read -r kept
    while IFS= read -r name; do
      name=$kept$name
      COMPREPLY+=("${name#"$lead"}")
    done
  } < <("${words[0]}" __complete "${words[@]:1}" 2>/dev/null)
  if [[ $mode == files ]]; then
    compopt -o filenames 2>/dev/null
    while IFS= read -r name; do
      name=$kept$name
      COMPREPLY+=("${name#"$lead"}")
    done < <(compgen -f -- "${word#"$kept"}")
  fi
}
complete -F _fuda fuda
