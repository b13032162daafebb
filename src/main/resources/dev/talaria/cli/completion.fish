# Completion for talaria in fish. Where Talaria offers nothing, file names are completed.
function __talaria_complete
    set -l program (string replace -r '^~' $HOME -- (commandline -opc)[1])
    set -l found ($program completion --line=(commandline -pc | string collect) 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c talaria -f -a '(__talaria_complete)'
