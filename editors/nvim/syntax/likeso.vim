" An operator is any name before a bracket. The server tells classes from parameters.
if exists('b:current_syntax')
  finish
endif

syntax keyword likesoKeyword transform if then else or let in for
syntax keyword likesoConstant null end

syntax match likesoOperator /->\|[+=]/
syntax match likesoHole /?/
syntax match likesoNumber /-\=\<\d\+\%(\.\d\+\)\=/
syntax match likesoFunction /\<\K\k*\ze\s*(/
syntax match likesoCode /\<\K\k*\%(-\K\k*\)\+/
syntax match likesoAnnotation /@\k\+/
syntax match likesoName /`\%([^`\\]\|\\.\)*`/
syntax match likesoRegex +\<re"\%([^"\\]\|\\.\)*"\|/\%([^/\\]\|\\.\)\+/+
syntax match likesoComment /#.*/ contains=@Spell
syntax region likesoString start=/"/ end=/"\|$/ contains=likesoEscape
syntax match likesoOption /\%(^\s*@data\>.*,\s*\)\@<=\K\k*\ze\s*=/
syntax region likesoOutputs matchgroup=likesoOperator start=/\%()\s*\)\@<=->/ end=/=\|$/
      \ contains=likesoOutput,likesoComment
syntax match likesoOutput /\K\k*\|`\%([^`\\]\|\\.\)*`/ contained
syntax match likesoEscape /\\\%(u\x\{4}\|.\)/ contained

highlight default link likesoKeyword Keyword
highlight default link likesoConstant Constant
highlight default link likesoOperator Operator
highlight default link likesoHole Special
highlight default link likesoNumber Number
highlight default link likesoFunction Function
highlight default link likesoOutput Function
highlight default link likesoOption Label
highlight default link likesoCode Constant
highlight default link likesoAnnotation PreProc
highlight default link likesoName Identifier
highlight default link likesoRegex Special
highlight default link likesoComment Comment
highlight default link likesoString String
highlight default link likesoEscape SpecialChar

let b:current_syntax = 'likeso'
