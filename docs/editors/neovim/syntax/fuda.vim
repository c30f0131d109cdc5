if exists("b:current_syntax")
  finish
endif
let b:current_syntax = "fuda"

syntax keyword fudaReserved to from by with of on into for and or not in is except otherwise where each during
syntax keyword fudaReserved if then else while let var return break continue do may can choose ask
syntax match fudaReserved "\<when\ze\s\+[[:alpha:](]"
syntax keyword fudaReserved modify replace prevent forbid gets as at once this until cites aka
syntax keyword fudaConstant true false none self you it
syntax match fudaDeclaration /\v^((private|override)\s+)*(legal\s+deck|state\s+rule|\l+)>/
syntax match fudaStatement /\v<reads>\ze\s+"/
syntax match fudaStatement /\v(^\s+|[{;]\s*)@<=(repeat|queue|require|cost|says|triggers|original|given|expect|under)>/
syntax match fudaNumber /\<\d\+\>/
syntax match fudaTag /#\k\+/
syntax match fudaQuotedName /`[^`]*`/
syntax match fudaValue /{[^}"]*}/ contained
syntax region fudaText start=/"/ skip=/\\./ end=/"\|$/ contains=fudaValue
syntax match fudaComment "//.*" contains=@Spell

highlight default link fudaReserved Keyword
highlight default link fudaStatement Keyword
highlight default link fudaDeclaration Type
highlight default link fudaConstant Constant
highlight default link fudaNumber Number
highlight default link fudaTag Label
highlight default link fudaValue Special
highlight default link fudaText String
highlight default link fudaComment Comment
