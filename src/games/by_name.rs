/// Has serde write and read a [`Named`](crate::engine::text::Named) type by its words.
macro_rules! serde_by_name {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::engine::text::Named::name(*self))
            }
        }

        /// For the page, the type is the union of its words.
        #[cfg(test)]
        impl ts_rs::TS for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &ts_rs::Config) -> String {
                let words = <Self as $crate::engine::text::Named>::names();
                format!("\"{}\"", words.join("\" | \""))
            }

            fn inline(config: &ts_rs::Config) -> String {
                <Self as ts_rs::TS>::name(config)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use $crate::engine::text::{Named, quote};
                let word = String::deserialize(deserializer)?;
                Self::from_name(&word).ok_or_else(|| {
                    let known = Self::names().join(", ");
                    serde::de::Error::custom(format!(
                        "expected one of {known}, found {}",
                        quote(&word)
                    ))
                })
            }
        }
    };
}
pub(super) use serde_by_name;
