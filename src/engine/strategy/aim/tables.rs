//! Which fitted weights serve which rules.

use std::sync::LazyLock;

use super::inputs::{CELL_INPUTS, Context};
use super::network::Network;
use super::scoring::Aim;
use crate::engine::rules::{Preset, Rules, Touch};
use crate::engine::strategy::fitted::{WeightsError, WeightsReader};

static CLASSIC: LazyLock<Aim> =
    LazyLock::new(|| WeightsReader::built_in(include_str!("../fitted/aim-classic.txt"), Aim::read));
static RUSSIAN: LazyLock<Aim> =
    LazyLock::new(|| WeightsReader::built_in(include_str!("../fitted/aim-russian.txt"), Aim::read));
static CLASSIC_APART: LazyLock<Aim> =
    LazyLock::new(|| WeightsReader::built_in(include_str!("../fitted/aim-apart.txt"), Aim::read));
static TOUCHING: LazyLock<Aim> = LazyLock::new(|| CLASSIC.with_general_networks());
static APART: LazyLock<Aim> = LazyLock::new(|| CLASSIC_APART.with_general_networks());
static APART_WITH_SINGLES: LazyLock<Aim> = LazyLock::new(|| RUSSIAN.with_general_networks());

impl Aim {
    /// The policy that was fitted for one game serves all that are like it in touching and in having
    /// one-cell ships, and better than one fitted to them all. The networks do not carry over so
    /// well.
    pub fn for_rules(rules: &Rules) -> &'static Aim {
        match (Preset::with_layouts_of(rules), rules.touch()) {
            (Some(Preset::Classic), _) => &CLASSIC,
            (Some(Preset::Russian), _) => &RUSSIAN,
            (_, Touch::Any) => &TOUCHING,
            _ if rules.has_layouts_of(&Rules::CLASSIC.with_touch(Touch::None)) => &CLASSIC_APART,
            _ if rules.has_singles() => &APART_WITH_SINGLES,
            _ => &APART,
        }
    }

    /// A table has the rows of the policy, of the value network and of the regret network.
    pub fn read(table: &mut WeightsReader) -> Result<Aim, WeightsError> {
        let policy = table.rows(Context::COUNT)?;
        Aim::read_networks(policy, table)
    }

    fn read_networks(
        policy: Vec<[f32; CELL_INPUTS]>,
        table: &mut WeightsReader,
    ) -> Result<Aim, WeightsError> {
        let value = Network {
            rows: table.rows(Aim::VALUE_ROWS)?,
        };
        let regret = Network {
            rows: table.rows(Aim::REGRET_ROWS)?,
        };
        Ok(Aim {
            policy,
            value,
            regret,
        })
    }

    fn with_general_networks(&self) -> Aim {
        let text = include_str!("../fitted/aim-general.txt");
        WeightsReader::built_in(text, |table| Aim::read_networks(self.policy.clone(), table))
    }
}
