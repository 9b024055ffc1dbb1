//! Enums whose values have names that users type.

/// Declares the enum with `ALL` and `name`.
macro_rules! named_enum {
    ($(#[$about:meta])* pub enum $Enum:ident { $($(#[$doc:meta])* $Value:ident = $name:literal,)* }) => {
        $(#[$about])*
        #[non_exhaustive]
        pub enum $Enum {
            $($(#[$doc])* $Value,)*
        }

        impl $Enum {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$Value),*];

            /// The name on the command line, in files and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$Value => $name,)*
                }
            }
        }
    };
}
