//! Which names a statement declares, and where they can be seen. Tokens alone cannot always tell,
//! and a wrong guess only wastes an edit.

use super::lexer::TokenKind;
use super::parser::Role;
use super::{Span, Statement, Token};

impl<'a> Statement<'a> {
    /// The names of the variables that its head declares.
    pub(super) fn declared_names(self) -> impl Iterator<Item = Token<'a>> {
        let own_name = self.function_name();
        self.head().tokens().filter(move |&name| Some(name) != own_name && self.declares(name))
    }

    fn declares(self, name: Token) -> bool {
        if !name.is_name() || name.is_member() {
            false
        } else if self.source.grammar.has_declarations {
            self.declares_with_type(name)
        } else {
            self.binds(name)
        }
    }

    /// Python: a parameter, the variable of a `for`, or the target of an assignment.
    fn binds(self, name: Token) -> bool {
        let head = self.head();
        let is_in_list = |token: &Token, bracket| token.is_name() || token.is_any(&[",", bracket]);
        let after_list = name.until(head.after()).tokens().find(|token| !is_in_list(token, ")"));
        let before_list = head.first().until(name).tokens().rfind(|token| !is_in_list(token, "("));
        let after_list = after_list.map_or("", Token::text);

        let is_parameter = self.is_function() && name.previous().is_any(&["(", ","]);
        let is_loop_variable = after_list == "in" && before_list.is_some_and(|word| word.is("for"));
        let is_target =
            matches!(after_list, "=" | "+=" | "-=") && head.outermost().any(|token| token == name);
        is_parameter || is_loop_variable || is_target
    }

    fn declares_with_type(self, name: Token) -> bool {
        if name.previous().is("define") {
            return true;
        }
        let may_end_declarator = name.next().is_any(&["=", ",", ";", ")", "[", ":", "("]);
        let follows_struct =
            || name == self.first() && self.previous().is_some_and(|one| one.role() == Role::Type);
        may_end_declarator && (self.has_type_before(name) || self.lists(name) || follows_struct())
    }

    fn has_type_before(self, name: Token) -> bool {
        let before = name.previous();
        match before.text() {
            _ if name == self.first() => false,
            "return" | "else" | "new" | "case" | "namespace" | "sizeof" | "throws" => false,
            "]" => before.previous().is("["),
            ">" | ">>" => self.has_template_type() && !self.head().mentions("cin"),
            "*" | "&" => self.is_function() || before.previous().kind() == Some(TokenKind::Keyword),
            _ => before.is_word(),
        }
    }

    /// Whether a `>` in its head may close a type such as `vector<int>`.
    fn has_template_type(self) -> bool {
        let modifiers = ["static", "const", "final", "private", "public"];
        let type_name = self.head().tokens().find(|token| !token.is_any(&modifiers));
        self.is_function()
            || type_name.is_some_and(|name| name.is_name() && name.next().is_any(&["<", "::"]))
    }

    /// Whether `name` is a later name of a list whose first is declared, as `b` in `int a, b`.
    fn lists(self, name: Token) -> bool {
        let start = if self.keyword() == "for" { self.first().next().next() } else { self.first() };
        let is_listed =
            name.previous().is(",") && start.through(name).outermost().last() == Some(name);
        let mut first_declarator = start.until(name).outermost().take_while(|token| !token.is(","));
        is_listed && first_declarator.any(|token| self.declares(token))
    }

    /// The tokens that can see the variable that it declares at `name`.
    pub(super) fn scope_of(self, name: Token<'a>) -> Span<'a> {
        if !self.source.grammar.has_declarations {
            let is_shared = |function: Statement| {
                let mut lines = function.descendants();
                lines.any(|line| line.names_outer_variables() && line.head().mentions(name.text()))
            };
            let owner =
                self.with_ancestors().find(|&outer| outer.is_function() && !is_shared(outer));
            return owner.map_or(self.source.span(), Statement::span);
        }
        // A parameter or a loop's variable belongs to the statement whose head declares it.
        let has_body = !matches!(self.role(), Role::Simple | Role::Label);
        match if has_body { Some(self) } else { self.parent() } {
            Some(owner) if owner.role() == Role::Type => owner.span(),
            Some(owner) => name.until(owner.span().after()),
            None => name.onward(),
        }
    }
}
